package dev.foldsmith.runtime.combine.calls;

import dev.foldsmith.runtime.combine.step.Builtins;
import dev.foldsmith.runtime.ir.Constants;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Predicate;
import dev.foldsmith.runtime.ir.Type;
import org.jspecify.annotations.Nullable;

/** The functions that look for a character, a set of them or a string. */
final class StringSearches {
  private StringSearches() {}

  static @Nullable Node fold(LibraryCall call) {
    return switch (call.name) {
      case "memchr", "memrchr" -> inMemory(call, call.name.equals("memrchr"));
      case "strchr", "strrchr" -> inString(call, call.name.equals("strrchr"));
      case "strstr" -> substring(call);
      default -> span(call);
    };
  }

  private static @Nullable Node inMemory(LibraryCall call, boolean isBackward) {
    int limit = call.count(2);
    int wanted = call.character(1);
    String bytes = call.bytes(0);
    if (limit == 0 || "".equals(bytes)) {
      return call.result(0);
    } else if (bytes == null) {
      return limit == 1 ? ifIs(call.load(Type.I8, call.argument(0)), call.argument(0), call) : null;
    } else if (limit > bytes.length() && isBackward) {
      return null;
    }
    String searched = limit < 0 ? bytes : bytes.substring(0, Math.min(limit, bytes.length()));
    if (wanted == LibraryCall.UNKNOWN) {
      return limit < 0 ? null : ofUnknownCharacter(searched, isBackward, call);
    }
    int found = isBackward ? searched.lastIndexOf(wanted) : searched.indexOf(wanted);
    if (limit >= 0 || found < 0) {
      return call.at(0, found);
    } else if (found != searched.indexOf(wanted)) {
      return null;
    }
    Node reaches = call.draft.compare(Predicate.UGT, call.argument(2), found);
    return call.draft.select(reaches, call.at(0, found), call.result(0));
  }

  private static Node ifIs(Node character, Node place, LibraryCall call) {
    Node matches = call.draft.compare(Predicate.EQ, call.asByte(call.argument(1)), character);
    return call.draft.select(matches, place, call.result(0));
  }

  /** Where all the bytes are alike, there is one place that it can be. */
  private static @Nullable Node ofUnknownCharacter(
      String searched, boolean isBackward, LibraryCall call) {
    for (int i = 1; i < searched.length(); i++) {
      if (searched.charAt(i) != searched.charAt(0)) {
        return call.isOnlyTestedForZero() ? ofTwoCharacters(searched, call) : null;
      }
    }
    Node place = call.at(0, isBackward ? searched.length() - 1 : 0);
    return ifIs(Constants.of(Type.I8, searched.charAt(0)), place, call);
  }

  /** Where only null is told apart, any place of the string will do for the one that is found. */
  private static @Nullable Node ofTwoCharacters(String searched, LibraryCall call) {
    String rest = searched.replace(searched.substring(0, 1), "");
    if (!rest.replace(rest.substring(0, 1), "").isEmpty()) {
      return null;
    }
    Node wanted = call.asByte(call.argument(1));
    Node first = call.draft.compare(Predicate.EQ, wanted, searched.charAt(0));
    Node found =
        call.draft.binary(
            Op.OR, 0, first, call.draft.compare(Predicate.EQ, wanted, rest.charAt(0)));
    return call.draft.select(found, call.argument(0), call.result(0));
  }

  private static @Nullable Node inString(LibraryCall call, boolean isBackward) {
    int wanted = call.character(1);
    String string = call.string(0);
    Node start = call.argument(0);
    if (string == null) {
      if (wanted != 0) {
        return null;
      }
      return call.isOnlyTestedForZero()
          ? call.draft.build(Op.INTTOPTR, call.type(), 0, call.size(1))
          : call.plus(start, call.lengthOf(start));
    } else if (wanted == LibraryCall.UNKNOWN) {
      return ofUnknownCharacter(string + '\0', isBackward, call);
    }
    String searched = string + '\0';
    return call.at(0, isBackward ? searched.lastIndexOf(wanted) : searched.indexOf(wanted));
  }

  private static @Nullable Node substring(LibraryCall call) {
    String whole = call.string(0);
    String part = call.string(1);
    if (call.areSame(0, 1) || "".equals(part)) {
      return call.argument(0);
    } else if (part == null) {
      return null;
    }
    return whole == null ? searchFor(part, call) : call.at(0, whole.indexOf(part));
  }

  private static @Nullable Node searchFor(String characters, LibraryCall call) {
    if (characters.length() != 1) {
      return null;
    }
    Node wanted = Constants.of(Builtins.intType(call.module()), characters.charAt(0));
    return call.call("strchr", call.type(), call.argument(0), wanted);
  }

  /** {@code strspn}, {@code strcspn} and {@code strpbrk}. */
  private static @Nullable Node span(LibraryCall call) {
    String string = call.string(0);
    String set = call.string(1);
    boolean givesPointer = call.type().isPointer();
    boolean skipsMembers = call.name.equals("strspn");
    if ("".equals(string) || ("".equals(set) && (givesPointer || skipsMembers))) {
      return call.result(0);
    } else if (set == null) {
      return null;
    } else if (string == null) {
      return givesPointer
          ? searchFor(set, call)
          : set.isEmpty() ? call.lengthOf(call.argument(0)) : null;
    }
    int end = 0;
    while (end < string.length() && (set.indexOf(string.charAt(end)) >= 0) == skipsMembers) {
      end++;
    }
    return givesPointer ? call.at(0, end == string.length() ? -1 : end) : call.result(end);
  }
}
