/** Puts programs through {@code opt} and {@code llc}, and says what went wrong. */
package dev.foldsmith.fuzz.judge;
