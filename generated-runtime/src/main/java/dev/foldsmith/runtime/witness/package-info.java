/** The small functions on which the solver says that rules fire. */
package dev.foldsmith.runtime.witness;
