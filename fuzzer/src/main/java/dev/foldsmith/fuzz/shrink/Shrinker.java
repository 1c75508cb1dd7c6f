package dev.foldsmith.fuzz.shrink;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.foldsmith.fuzz.generate.Program;
import dev.foldsmith.fuzz.judge.Fault;
import dev.foldsmith.fuzz.judge.Judge;
import dev.foldsmith.fuzz.run.Code;
import dev.foldsmith.runtime.ir.Function;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.text.IrException;
import dev.foldsmith.runtime.text.IrReader;
import dev.foldsmith.runtime.text.IrWriter;
import dev.foldsmith.runtime.text.Source;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Edits runs of instructions, long ones first, and keeps each edit after which the fault remains.
 */
public final class Shrinker {
  /** How many programs are judged together, since a link costs more than a program does. */
  private static final int BATCH = 8;

  private final Judge judge;
  private Program program;
  private Fault fault;

  private Shrinker(Judge judge, Program program, Fault fault) {
    this.judge = judge;
    this.program = program;
    this.fault = fault;
  }

  /** A small program, and the fault that the judge finds with it. */
  public record Shrunk(Program program, Fault fault) {}

  public static Shrunk shrink(Judge judge, Program program, Fault fault) throws IOException {
    Shrinker shrinker = new Shrinker(judge, program, fault);
    for (int length = Integer.MAX_VALUE; shrinker.program.text().length() < length; ) {
      length = shrinker.program.text().length();
      for (int run = Integer.highestOneBit(shrinker.count() / 2 + 1); run > 1; run /= 2) {
        shrinker.sweep(Edit.REMOVE, run);
      }
      for (Edit edit : Edit.values()) {
        shrinker.sweep(edit, 1);
      }
    }
    return new Shrunk(shrinker.program, shrinker.fault);
  }

  private int count() {
    return new Code(program.text()).instructions().size();
  }

  /** Goes from the end to the start, so that an edit moves nothing that is yet to be tried. */
  private void sweep(Edit edit, int run) throws IOException {
    for (int end = count(); end > 0; ) {
      List<Program> candidates = new ArrayList<>();
      List<Integer> starts = new ArrayList<>();
      for (; end > 0 && candidates.size() < BATCH; end -= run) {
        String text = edited(edit, end - run, end);
        if (!text.equals(program.text())) {
          candidates.add(program.withText(text));
          starts.add(end - run);
        }
      }
      for (Map.Entry<Integer, Fault> found : judge.judge(candidates).entrySet()) {
        if (found.getValue().kind().equals(fault.kind())) {
          program = candidates.get(found.getKey());
          fault = found.getValue();
          end = Math.min(starts.get(found.getKey()), count());
          break;
        }
      }
    }
  }

  private String edited(Edit edit, int start, int end) throws IOException {
    int[] index = {0};
    Consumer<Function> editor =
        function -> {
          List<Node> all = Code.instructions(function);
          List<Node> used = all.stream().filter(node -> !node.isUnused()).toList();
          boolean changesFlow = false;
          for (Node node : all) {
            boolean isChosen = index[0] >= start && index[0] < end;
            index[0]++;
            if (isChosen && !function.name().equals(Code.ENTRY)) {
              changesFlow |= node.isTerminator();
              edit.apply(node, function);
            }
          }
          if (changesFlow) {
            Tidy.blocks(function);
          }
          Tidy.values(used);
        };
    try {
      ByteArrayOutputStream out = new ByteArrayOutputStream();
      IrWriter.write(IrReader.read(Source.of("program.ll", program.text())), () -> editor, 1, out);
      String text = Tidy.module(out.toString(UTF_8));
      // Not every edit leaves a valid program.
      return new Code(text).instructions().isEmpty() ? program.text() : text;
    } catch (IrException e) {
      return program.text();
    }
  }
}
