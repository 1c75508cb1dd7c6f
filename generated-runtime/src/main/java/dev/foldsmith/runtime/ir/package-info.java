/** Modules, functions, nodes and types: what the reader builds and the combiners rewrite. */
package dev.foldsmith.runtime.ir;
