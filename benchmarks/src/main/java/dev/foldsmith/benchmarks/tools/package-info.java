/** Runs other programs. */
package dev.foldsmith.benchmarks.tools;
