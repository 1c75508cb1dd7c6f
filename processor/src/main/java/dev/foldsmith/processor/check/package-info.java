/** Decides whether rules are well formed, true and useful. */
package dev.foldsmith.processor.check;
