package dev.foldsmith.runtime.text;

import dev.foldsmith.runtime.ir.Global;

/**
 * Where a function with a body lies in the text.
 *
 * @param end just past its closing brace
 * @param argumentNames where each argument's name is, or -1 if it has none
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record Definition(Global global, int end, int[] argumentNames) {
  /** Just past its opening brace. */
  int bodyStart() {
    return global.contentStart();
  }
}
