package dev.foldsmith.runtime.combine.calls;

import dev.foldsmith.runtime.analysis.Analysis;
import dev.foldsmith.runtime.combine.memory.HeapCalls;
import dev.foldsmith.runtime.combine.memory.ObjectSizes;
import dev.foldsmith.runtime.combine.memory.PointerIntrinsics;
import dev.foldsmith.runtime.combine.memory.UnseenObjects;
import dev.foldsmith.runtime.combine.step.Builtins;
import dev.foldsmith.runtime.combine.step.Calls;
import dev.foldsmith.runtime.combine.step.Edits;
import dev.foldsmith.runtime.combine.vectors.VectorSteps;
import dev.foldsmith.runtime.ir.CallSite;
import dev.foldsmith.runtime.ir.Constants;
import dev.foldsmith.runtime.ir.Function;
import dev.foldsmith.runtime.ir.Global;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Use;
import dev.foldsmith.runtime.number.Bits;
import org.jspecify.annotations.Nullable;

/** Offers a call of a named function to the step that knows that name. */
public final class CallSteps {
  private CallSteps() {}

  public static boolean fold(Node call, Edits editor) {
    Global callee = call.callee();
    if (callee == null || !callee.isIntrinsic()) {
      return usesReturnedArgument(call, editor)
          || foldLibrary(call, Builtins.declaredName(callee), editor);
    } else if (call.argumentCount() == 0) {
      return Calls.isIntrinsic(call, "llvm.vscale.") && foldKnown(call, editor);
    } else if (call.type().scalar().isPointer() && PointerIntrinsics.fold(call, editor)) {
      return true;
    } else if (call.type().isVector()
        || call.operand(0).type().isVector()
        || call.operand(call.argumentCount() - 1).type().isVector()) {
      return VectorSteps.foldCall(call, editor);
    }
    return call.type().isInteger()
        && Calls.isIntrinsic(call, "llvm.objectsize.")
        && ObjectSizes.fold(call, editor);
  }

  private static boolean foldKnown(Node call, Edits editor) {
    Bits least =
        call.type().isInteger() ? editor.facts().answer(Analysis.UNSIGNED_MIN, call) : null;
    if (least == null || !least.equals(editor.facts().answer(Analysis.UNSIGNED_MAX, call))) {
      return false;
    }
    editor.replace(call, Constants.of(call.type(), least));
    return true;
  }

  /** The users of a call read its {@code returned} argument instead. */
  public static boolean usesReturnedArgument(Node call, Edits editor) {
    for (int i = 0; !call.isUnused() && i < call.argumentCount(); i++) {
      if (call.operand(i).type() == call.type()
          && Calls.argumentHas(call, i, "returned")
          && !Calls.argumentHas(call, i, "byval")
          && Calls.site(call).tail() != CallSite.Tail.MUST_TAIL) {
        for (Use use = call.firstUse(); use != null; use = call.firstUse()) {
          editor.setOperand(use.user(), use.index(), call.operand(i));
        }
        return true;
      }
    }
    return false;
  }

  private static boolean foldLibrary(Node node, String name, Edits editor) {
    String prototype = prototypeOf(name);
    Function caller = editor.function();
    if (prototype.isEmpty()) {
      return HeapCalls.mayConcern(node) && UnseenObjects.foldCall(node, editor);
    } else if (!Builtins.hasPrototype(node, prototype, caller.module())
        || Builtins.nameOf(node, caller).isEmpty()
        || !Builtins.isAvailable(name, caller)) {
      return false;
    }
    LibraryCall call = new LibraryCall(name, node, editor);
    return call.replaceBy(name.endsWith("_chk") ? CheckedCalls.fold(call) : replacement(call));
  }

  private static @Nullable Node replacement(LibraryCall call) {
    return switch (call.name) {
      case "strlen", "strnlen", "wcslen" -> StringLengths.fold(call);
      case "strcmp", "strncmp", "memcmp", "bcmp" -> StringComparisons.fold(call);
      case "memchr", "memrchr", "strchr", "strrchr", "strstr", "strpbrk", "strspn", "strcspn" ->
          StringSearches.fold(call);
      case "atoi", "atol", "atoll", "strtol", "strtoll", "strtoul", "strtoull" ->
          ParsedNumbers.integer(call);
      case "nan", "nanf", "nanl" -> ParsedNumbers.nan(call);
      case "abs", "labs", "llabs", "isdigit", "isascii", "toascii" -> IntegerCalls.fold(call);
      case "ffs", "ffsl", "ffsll", "fls", "flsl", "flsll" -> IntegerCalls.findBit(call);
      case "printf", "fprintf", "puts", "fputs", "fwrite" -> StreamOutput.fold(call);
      case "sprintf", "snprintf" -> FormattedStrings.fold(call);
      default -> StringCopies.fold(call);
    };
  }

  /** As {@link Builtins#hasPrototype} reads it; empty for a function that no step folds. */
  private static String prototypeOf(String name) {
    return switch (name) {
      case "strlen", "wcslen" -> "zp";
      case "strnlen", "__strlen_chk" -> "zpz";
      case "strcmp", "fputs" -> "ipp";
      case "strncmp", "memcmp", "bcmp" -> "ippz";
      case "memchr", "memrchr", "memset" -> "ppiz";
      case "strchr", "strrchr" -> "ppi";
      case "strstr", "strpbrk", "strcpy", "stpcpy", "strcat" -> "ppp";
      case "strspn", "strcspn" -> "zpp";
      case "strncpy", "stpncpy", "strncat", "memcpy", "memmove", "mempcpy" -> "pppz";
      case "strlcpy" -> "zppz";
      case "memccpy" -> "pppiz";
      case "bcopy" -> "vppz";
      case "bzero" -> "vpz";
      case "atoi", "puts" -> "ip";
      case "atol", "atoll" -> "lp";
      case "strtol", "strtoll", "strtoul", "strtoull" -> "lppi";
      case "nan", "nanf", "nanl" -> "fp";
      case "abs", "isdigit", "isascii", "toascii", "ffs", "fls" -> "ii";
      case "labs", "llabs" -> "ll";
      case "ffsl", "ffsll", "flsl", "flsll" -> "il";
      case "printf" -> "ip.";
      case "fprintf", "sprintf" -> "ipp.";
      case "snprintf" -> "ipzp.";
      case "fwrite" -> "zpzzp";
      case "__strcpy_chk", "__stpcpy_chk", "__strcat_chk" -> "pppz";
      case "__memcpy_chk", "__memmove_chk", "__mempcpy_chk" -> "pppzz";
      case "__strncpy_chk", "__stpncpy_chk", "__strncat_chk" -> "pppzz";
      case "__memset_chk" -> "ppizz";
      case "__memccpy_chk" -> "pppizz";
      case "__strlcpy_chk" -> "zppzz";
      default -> "";
    };
  }
}
