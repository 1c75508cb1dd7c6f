package dev.foldsmith.prover.claim;

import dev.foldsmith.runtime.number.FloatFormat;
import dev.foldsmith.runtime.number.Word;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A generic method from words to a word. A matcher calls it on constants and the prover on solver
 * terms, so the two cannot disagree.
 *
 * <p>It is a static method, a method of {@link Word} called on the first argument, or a method of
 * {@link FloatFormat} called on the first argument's format. A static method may take that format
 * first.
 */
public record Computation(Method method) {
  public static final Computation AND = ofWords("and");

  /** The method of {@code host} that has this name and takes only words. */
  public static Computation of(Class<?> host, String name) {
    return Arrays.stream(host.getMethods())
        .filter(method -> method.getName().equals(name) && method.getReturnType() == Word.class)
        .filter(
            method ->
                Arrays.stream(method.getParameterTypes())
                    .skip(takesFormat(method) ? 1 : 0)
                    .allMatch(Word.class::equals))
        .findFirst()
        .map(Computation::new)
        .orElseThrow(() -> new IllegalArgumentException(host + " does not compute " + name));
  }

  private static boolean takesFormat(Method method) {
    return method.getParameterCount() > 0 && method.getParameterTypes()[0] == FloatFormat.class;
  }

  public static Computation ofWords(String name) {
    return of(Word.class, name);
  }

  public String name() {
    return method.getName();
  }

  public boolean isStatic() {
    return Modifier.isStatic(method.getModifiers());
  }

  public boolean needsFormat() {
    return isStatic() ? takesFormat(method) : method.getDeclaringClass() == FloatFormat.class;
  }

  /** Runs it. The format is that of the first argument, where it {@link #needsFormat}. */
  @SuppressWarnings("unchecked") // Each such method returns the kind of word that it is given.
  public <W extends Word<W>> W apply(@Nullable FloatFormat format, List<W> arguments) {
    try {
      if (isStatic() && needsFormat()) {
        return (W)
            method.invoke(null, Stream.concat(Stream.of(format), arguments.stream()).toArray());
      }
      return isStatic() || needsFormat()
          ? (W) method.invoke(format, arguments.toArray())
          : (W) method.invoke(arguments.get(0), arguments.subList(1, arguments.size()).toArray());
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("cannot compute " + this, e);
    }
  }

  @Override
  public String toString() {
    return method.getDeclaringClass().getSimpleName() + "." + name();
  }
}
