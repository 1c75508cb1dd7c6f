/** The command that measures Foldsmith and builds real libraries with it. */
package dev.foldsmith.benchmarks;
