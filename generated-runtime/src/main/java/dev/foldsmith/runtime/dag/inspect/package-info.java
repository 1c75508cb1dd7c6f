/** Prints, draws and checks a DAG. */
package dev.foldsmith.runtime.dag.inspect;
