/** Makes the modules that are measured. */
package dev.foldsmith.benchmarks.inputs;
