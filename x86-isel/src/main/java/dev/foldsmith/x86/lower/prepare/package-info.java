/** Rewrites a function's IR, before it becomes a DAG, into what the back end can take. */
package dev.foldsmith.x86.lower.prepare;
