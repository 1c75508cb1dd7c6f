package dev.foldsmith.runtime.text;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.foldsmith.runtime.ir.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** An instruction is read alike, and refused alike, whether or not one like it came before. */
final class TemplatesTest {
  private static final String TOP =
      """
      %pair = type { i32, i64 }
      %0 = type { i64, i8 }
      declare i32 @g(i32, ptr)
      declare i32 @personality(...)
      attributes #0 = { nounwind }
      !0 = !{}
      """;

  private static final String FUNCTION =
      """
      define i32 @NAME(i32 %a, i32 %b, ptr %p, ptr %"q r") personality ptr @personality {
        %1 = alloca %pair, align 8
        %2 = getelementptr inbounds %pair, ptr %1, i32 0, i32 1
        %pair = getelementptr %0, ptr %p, i32 0, i32 1
        %3 = load i32, ptr %2, align 4, !noundef !0
        %4 = add nsw i32 %a, %3
        %5 = sub i32 %4, %b
        store i32 %5, ptr %"q r"
        store i32 %4, ptr %pair, align 4
        call void asm "mov %a", "r"(i32 %"a")
        %6 = call i32 %p(i32 noundef %5, ptr %2) #0
        %7 = call i32 @llvm.ctpop.i32(i32 %6)
        %c = icmp slt i32 %7, 9
        br i1 %c, label %loop, label %out
      loop:
        %i = phi i32 [ %a, %0 ], [ %next, %back ]
        %next = invoke i32 @g(i32 %i, ptr null)
                to label %back unwind label %pad
      back:
        br label %loop
      pad:
        %8 = landingpad { ptr, i32 }
                cleanup
        unreachable
      out:
        ret i32 %b
      }
      """;

  private static final List<String> SLIPS =
      List.of(
          "%a",
          "%b",
          "%p",
          "%c",
          "%4",
          "%9",
          "%0",
          "%pair",
          "%out",
          "%i",
          "%next",
          "%\"q r\"",
          "%",
          "%04",
          "%4a",
          "\n",
          "\n, align 4",
          "\n, !noundef !0",
          "\n#0",
          "\ncatch ptr null",
          "\n*",
          ", !0",
          ",",
          "=",
          "",
          "i64",
          "void",
          "\0",
          "é",
          ";");

  /** Keeps the function away from the end of the text, where nothing is outlined. */
  private static final String BOTTOM = "declare void @bottom(i32, i32, i32)\n";

  private static String outcome(String before, String function) {
    String head = TOP + before;
    try {
      String text = head + function.replace("NAME", "last") + BOTTOM;
      return fromLast(Samples.copy(text)) + fromLast(Samples.reprint(text));
    } catch (IrException e) {
      return (e.offset() - head.length()) + ": " + e.reason();
    }
  }

  private static String fromLast(String module) {
    return module.substring(module.indexOf("@last"));
  }

  @Test
  void anEarlierFunctionChangesNothing() {
    assertThat(outcome("", FUNCTION)).contains("ret i32 %b");
    String earlier = FUNCTION.replace("NAME", "first");
    List<MatchResult> places =
        Pattern.compile("%\\w+ = |%\\w+|i32|$", Pattern.MULTILINE)
            .matcher(FUNCTION)
            .results()
            .toList();
    Random random = new Random(1);
    for (MatchResult place : places) {
      for (int i = 0; i < 10; i++) {
        String changed =
            FUNCTION.substring(0, place.start())
                + SLIPS.get(random.nextInt(SLIPS.size()))
                + FUNCTION.substring(place.end());
        assertWithMessage(changed).that(outcome(earlier, changed)).isEqualTo(outcome("", changed));
      }
    }
  }

  @Test
  void whatDependsOnTheFunctionIsCheckedInEach() {
    String returns = "define TYPE @NAME(i32 %a) {\n  ret i32 %a\n}\n";
    assertThat(outcome(returns.replace("TYPE", "i32"), returns.replace("TYPE", "i64")))
        .contains("this function returns i64, not i32");
    String forwards =
        """
        define void @NAME(ptr %f, ...) {
          musttail call void (ptr, ...) %f(ptr null, ...)
          ret void
        }
        """;
    assertThat(outcome(forwards, forwards.replace("%f, ...", "%f"))).contains("expected a type");
  }

  @Test
  void likeCallsAreParsedOnce() {
    List<Node> calls = new ArrayList<>();
    String text =
        TOP
            + "define void @f(i32 %a, ptr %p) {\n"
            + "  %b = call i32 @g(i32 %a, ptr %p)\n"
            + "  %c = call i32 @g(i32 %b, ptr %p)\n"
            + "  ret void\n}\n"
            + BOTTOM;
    Samples.rewrite(text, 1, function -> calls.addAll(Samples.nodes(function)));
    assertThat(calls.get(1).callSite()).isSameInstanceAs(calls.get(0).callSite());
    assertThat(calls.get(1).operand(0)).isSameInstanceAs(calls.get(0));
  }
}
