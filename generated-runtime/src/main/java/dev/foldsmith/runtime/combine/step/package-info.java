/** What every step is written against. */
package dev.foldsmith.runtime.combine.step;
