/** Bit vectors and floating-point numbers, and the algebra in which meanings are written. */
package dev.foldsmith.runtime.number;
