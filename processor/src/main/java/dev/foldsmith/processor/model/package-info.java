/** Rules as the processor sees them, and what can be wrong with them. */
package dev.foldsmith.processor.model;
