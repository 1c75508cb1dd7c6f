/** Checks that real libraries still work after Foldsmith. */
package dev.foldsmith.benchmarks.libraries;
