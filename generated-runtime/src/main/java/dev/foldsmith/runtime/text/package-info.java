/** Reads, checks and writes LLVM's textual IR, one function at a time. */
package dev.foldsmith.runtime.text;
