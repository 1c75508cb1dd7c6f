/** Turns a selected DAG into machine code with virtual registers, and lays down the ABI. */
package dev.foldsmith.x86.lower.schedule;
