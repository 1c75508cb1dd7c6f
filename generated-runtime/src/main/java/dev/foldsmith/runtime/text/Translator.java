package dev.foldsmith.runtime.text;

import dev.foldsmith.runtime.ir.Function;
import java.io.IOException;
import java.io.OutputStream;

/** Writes functions in another language, such as assembly. One thread uses each. */
public interface Translator {
  void translate(Function function, OutputStream out) throws IOException;
}
