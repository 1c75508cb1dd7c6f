/** Runs the stages of a DAG in order. */
package dev.foldsmith.runtime.dag.stages;
