/** The IR combiner: a worklist over the rules, and the steps that are not local algebra. */
package dev.foldsmith.runtime.combine;
