/** Times whole processes side by side, and reports it. */
package dev.foldsmith.benchmarks.compare;
