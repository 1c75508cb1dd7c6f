/** Folding LLVM IR from Java. Start at {@link dev.foldsmith.api.Optimizer}. */
package dev.foldsmith.api;
