/** Compiles generated sources within the processor, for the trial and for quick rebuilds. */
@NullMarked
package dev.foldsmith.processor.compile;

import org.jspecify.annotations.NullMarked;
