package dev.foldsmith.patterns.steps;

import static dev.foldsmith.patterns.steps.Memory.require;

import dev.foldsmith.runtime.ir.Constants;
import dev.foldsmith.runtime.ir.Type;

/** A model of the C library, written from its specification. Comparisons give only a sign. */
final class Libc {
  private static final long NO_LIMIT = Long.MAX_VALUE;

  private final Memory memory;
  private final StringBuilder output = new StringBuilder();

  Libc(Memory memory) {
    this.memory = memory;
  }

  String output() {
    return output.toString();
  }

  long call(String name, long[] a) {
    if (name.endsWith("_chk")) {
      String plain = name.substring(2, name.length() - 4);
      long needed = a.length == 3 ? string(a[1]).length() + 1 : a[2];
      output.append(Long.compareUnsigned(needed, a[a.length - 1]) > 0 ? "overflow" : "");
      return call(plain, a);
    }
    return switch (name) {
      case "malloc" -> memory.allocate(a[0]);
      case "calloc" -> write(memory.allocate(a[0] * a[1]), "\0".repeat((int) (a[0] * a[1])));
      case "free" -> 0;
      case "strlen" -> string(a[0]).length();
      case "strnlen" -> string(a[0], a[1]).length();
      case "strcmp" -> compare(a[0], a[1], NO_LIMIT);
      case "strncmp" -> compare(a[0], a[1], a[2]);
      case "memcmp", "bcmp" -> Integer.signum(bytes(a[0], a[2]).compareTo(bytes(a[1], a[2])));
      case "memchr" -> at(a[0], upTo(a[0], character(a[1]), a[2]).indexOf(character(a[1])));
      case "memrchr" -> at(a[0], bytes(a[0], a[2]).lastIndexOf(character(a[1])));
      case "strchr" -> at(a[0], (string(a[0]) + '\0').indexOf(character(a[1])));
      case "strrchr" -> at(a[0], (string(a[0]) + '\0').lastIndexOf(character(a[1])));
      case "strstr" -> at(a[0], string(a[0]).indexOf(string(a[1])));
      case "strspn", "strcspn" -> span(a[0], a[1], name.equals("strspn"));
      case "strpbrk" ->
          read(a[0] + span(a[0], a[1], false)) == 0 ? 0 : a[0] + span(a[0], a[1], false);
      case "abs" -> Math.abs((int) a[0]);
      case "ffs" -> (Integer.numberOfTrailingZeros((int) a[0]) + 1) % 33;
      case "isdigit" -> a[0] >= '0' && a[0] <= '9' ? 1 : 0;
      case "isascii" -> a[0] >= 0 && a[0] < 128 ? 1 : 0;
      case "toascii" -> a[0] & 127;
      case "atoi" -> parse(a[0], 10);
      case "strtol", "strtoul" -> parse(a[0], (int) a[2]);
      default -> writeOrPrint(name, a);
    };
  }

  private long writeOrPrint(String name, long[] a) {
    return switch (name) {
      case "memcpy", "memmove" -> write(a[0], bytes(a[1], a[2]));
      case "mempcpy" -> write(a[0], bytes(a[1], a[2])) + a[2];
      case "memset" -> write(a[0], repeated(character(a[1]), a[2]));
      case "strcpy" -> write(a[0], string(a[1]) + '\0');
      case "stpcpy" -> string(a[1]).length() + write(a[0], string(a[1]) + '\0');
      case "strncpy", "stpncpy" -> {
        String text = string(a[1], a[2]);
        write(a[0], text + repeated('\0', a[2] - text.length()));
        yield a[0] + (name.equals("stpncpy") ? text.length() : 0);
      }
      case "strcat", "strncat" -> {
        write(a[0] + string(a[0]).length(), string(a[1], a.length > 2 ? a[2] : NO_LIMIT) + '\0');
        yield a[0];
      }
      case "strlcpy" -> writeWithin(a[0], string(a[1]), a[2]);
      case "memccpy" -> {
        String text = upTo(a[1], character(a[2]), a[3]);
        long end = write(a[0], text) + text.length();
        yield text.indexOf(character(a[2])) < 0 ? 0 : end;
      }
      case "sprintf" -> writeWithin(a[0], format(a, 1), NO_LIMIT);
      case "snprintf" -> writeWithin(a[0], format(a, 2), a[1]);
      case "printf" -> print(format(a, 0));
      case "fprintf" -> print(format(a, 1));
      case "puts" -> print(string(a[0]) + '\n');
      case "fputs" -> print(string(a[0]));
      case "putchar", "fputc" -> print(String.valueOf(character(a[0])));
      case "fwrite" -> print(bytes(a[0], a[1] * a[2])) == 0 ? 0 : a[2];
      default -> throw new IllegalArgumentException(name);
    };
  }

  private static char character(long value) {
    return (char) (value & 0xFF);
  }

  private static long at(long start, int index) {
    return index < 0 ? 0 : start + index;
  }

  private static String repeated(char character, long count) {
    require(count >= 0 && count < 1000);
    return String.valueOf(character).repeat((int) count);
  }

  private char read(long address) {
    return character(Memory.number(memory.byteAt(address)));
  }

  /** At most so many bytes, up to and with the first that is {@code last}. */
  private String upTo(long start, int last, long limit) {
    StringBuilder text = new StringBuilder();
    for (long i = 0; i != limit && (i == 0 || read(start + i - 1) != last); i++) {
      text.append(read(start + i));
    }
    return text.toString();
  }

  private String bytes(long start, long count) {
    return upTo(start, -1, count);
  }

  private String string(long start, long limit) {
    return upTo(start, 0, limit).replace("\0", "");
  }

  private String string(long start) {
    return string(start, NO_LIMIT);
  }

  private long compare(long one, long other, long limit) {
    return Integer.signum(upTo(one, 0, limit).compareTo(upTo(other, 0, limit)));
  }

  private long span(long text, long set, boolean isOfMembers) {
    String members = string(set);
    return string(text).chars().takeWhile(c -> (members.indexOf(c) >= 0) == isOfMembers).count();
  }

  private long parse(long start, int base) {
    String text = string(start).stripLeading();
    long sign = text.startsWith("-") ? -1 : 1;
    text = text.replaceFirst("^[-+]", "");
    boolean isHex = base % 16 == 0 && text.matches("0[xX]\\p{XDigit}.*");
    int radix = isHex ? 16 : base != 0 ? base : text.startsWith("0") ? 8 : 10;
    long value = 0;
    for (int i = isHex ? 2 : 0;
        i < text.length() && Character.digit(text.charAt(i), radix) >= 0;
        i++) {
      value = value * radix + Character.digit(text.charAt(i), radix);
    }
    return sign * value;
  }

  private long write(long start, String bytes) {
    for (int i = 0; i < bytes.length(); i++) {
      memory.setByte(start + i, Constants.of(Type.I8, bytes.charAt(i)));
    }
    return start;
  }

  private long writeWithin(long start, String text, long room) {
    if (room != 0) {
      write(
          start,
          text.substring(0, (int) Math.min(text.length(), room < 0 ? NO_LIMIT : room - 1)) + '\0');
    }
    return text.length();
  }

  private String format(long[] arguments, int first) {
    String format = string(arguments[first]);
    StringBuilder text = new StringBuilder();
    int next = first + 1;
    for (int i = 0; i < format.length(); i++) {
      char kind = format.charAt(i) == '%' && i + 1 < format.length() ? format.charAt(++i) : '%';
      switch (kind) {
        case 's' -> text.append(string(arguments[next++]));
        case 'c' -> text.append(character(arguments[next++]));
        default -> text.append(format.charAt(i));
      }
    }
    return text.toString();
  }

  private long print(String text) {
    output.append(text);
    return text.length();
  }
}
