/** Tells the DAG what x86-64 can do, and turns the rest into library calls. */
package dev.foldsmith.x86.lower.legalise;
