/** Annotations that tell the processor what each primitive of the vocabulary stands for. */
package dev.foldsmith.dsl.meta;
