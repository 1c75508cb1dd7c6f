/** An interpreter for whole programs, with loops, memory and calls, that says what a run may do. */
package dev.foldsmith.fuzz.run;
