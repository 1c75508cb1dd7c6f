/** The x86-64 back end, which {@link dev.foldsmith.x86.X86Compiler} runs. */
package dev.foldsmith.x86;
