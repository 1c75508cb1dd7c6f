/** The instructions of baseline x86-64, each with its assembly and its meaning. */
package dev.foldsmith.x86.rules.instructions;
