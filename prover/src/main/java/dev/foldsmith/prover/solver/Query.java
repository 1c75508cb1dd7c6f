package dev.foldsmith.prover.solver;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;

/**
 * A question for the solver.
 *
 * @param script SMT-LIB declarations and assertions
 * @param check the command that decides them, where there are no wishes
 * @param variables how many constants, {@code v0} and up, a model gives values for
 * @param wishes how many Booleans, {@code w0} and up, a model should make true where it can; the
 *     earlier ones matter more
 * @param effort Z3's resource limit, which unlike time is the same on every machine
 */
public record Query(String script, String check, int variables, int wishes, int effort) {
  void writeTo(DataOutputStream out) throws IOException {
    writeText(out, script);
    writeText(out, check);
    out.writeInt(variables);
    out.writeInt(wishes);
    out.writeInt(effort);
  }

  static Query readFrom(DataInputStream in) throws IOException {
    return new Query(readText(in), readText(in), in.readInt(), in.readInt(), in.readInt());
  }

  static void writeText(DataOutputStream out, String text) throws IOException {
    byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
    out.writeInt(bytes.length);
    out.write(bytes);
  }

  static String readText(DataInputStream in) throws IOException {
    byte[] bytes = new byte[in.readInt()];
    in.readFully(bytes);
    return new String(bytes, StandardCharsets.UTF_8);
  }
}
