package dev.foldsmith.prover;

import dev.foldsmith.prover.claim.Claim;
import dev.foldsmith.runtime.ir.Type;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Spells out a claim, so that two with one text are the same claim. It goes by reflection, so no
 * component of a record can be forgotten.
 */
final class ClaimText {
  private static final ClassValue<List<Method>> ACCESSORS =
      new ClassValue<>() {
        @Override
        protected List<Method> computeValue(Class<?> type) {
          return Arrays.stream(type.getRecordComponents())
              .map(RecordComponent::getAccessor)
              .toList();
        }
      };

  private final CodeDigest code;
  private final StringBuilder text = new StringBuilder();
  private final IdentityHashMap<Object, Integer> written = new IdentityHashMap<>();

  private ClaimText(CodeDigest code) {
    this.code = code;
  }

  static String of(Claim claim, CodeDigest code) {
    ClaimText writer = new ClaimText(code);
    writer.write(claim);
    return writer.text.toString();
  }

  private void write(@Nullable Object part) {
    if (part instanceof Record whole) {
      writeRecord(whole);
    } else if (part instanceof List<?> list) {
      text.append('[');
      list.forEach(this::write);
      text.append(']');
    } else if (part instanceof String name) {
      text.append(name.length()).append('"').append(name);
    } else if (part instanceof Double number) {
      text.append(Double.doubleToRawLongBits(number));
    } else if (part instanceof Enum<?> constant) {
      text.append(constant.name());
    } else if (part instanceof Method method) {
      text.append(code.of(method.getDeclaringClass())).append(method);
    } else if (part == null
        || part instanceof Type
        || part instanceof Integer
        || part instanceof BigInteger
        || part instanceof Boolean) {
      text.append(part);
    } else {
      throw new IllegalArgumentException("a claim cannot hold a " + part.getClass());
    }
    text.append(' ');
  }

  private void writeRecord(Record whole) {
    Integer earlier = written.putIfAbsent(whole, written.size());
    if (earlier != null) {
      text.append('#').append(earlier);
      return;
    }
    String name = whole.getClass().getName();
    text.append(name, name.lastIndexOf('.') + 1, name.length()).append('(');
    try {
      for (Method accessor : ACCESSORS.get(whole.getClass())) {
        write(accessor.invoke(whole));
      }
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("cannot read a " + name, e);
    }
    text.append(')');
  }
}
