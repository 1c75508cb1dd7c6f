package dev.foldsmith.processor.read;

import com.sun.source.util.TreePath;
import dev.foldsmith.processor.model.Tag;
import dev.foldsmith.processor.model.TypeSets;
import dev.foldsmith.prover.claim.TypeRef;
import dev.foldsmith.runtime.ir.Type;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Infers the types of one case by unifying its sorts. */
final class Unifier {
  private final Map<Sort, Sort> mergedInto = new HashMap<>();
  private final Map<Sort, TypeRef> resolved = new HashMap<>();
  private final List<Type> usualFloats;

  Unifier(List<Type> usualFloats) {
    this.usualFloats = usualFloats;
  }

  void unify(Sort left, Sort right, TreePath site) {
    Sort one = find(left);
    Sort other = find(right);
    if (one.equals(other)) {
      return;
    }
    Set<Sort.Kind> kinds = EnumSet.copyOf(one.kinds);
    kinds.retainAll(other.kinds);
    List<Type> only = common(one.only, other.only);
    if (kinds.isEmpty() || (only != null && only.isEmpty())) {
      throw new Mistake(
          Tag.TYPES,
          site,
          "a value here would be both " + describe(one) + " and " + describe(other));
    }
    if (one.inner != null && other.inner != null) {
      unify(one.inner, other.inner, site);
    }
    Sort both = new Sort(kinds, only, one.inner);
    both.name = one.name != null ? one.name : other.name;
    mergedInto.put(one, both);
    mergedInto.put(other, both);
  }

  /** Names a sort after a value that has it, unless it has a name. Call once all is unified. */
  void bind(Sort sort, String fallbackName) {
    Sort found = find(sort);
    if (resolved.containsKey(found)) {
      return;
    }
    String name = found.name != null ? found.name : fallbackName;
    if (found.inner != null) {
      bind(found.inner, fallbackName);
      resolved.put(
          found, new TypeRef.Pair(Objects.requireNonNull(resolved.get(find(found.inner)))));
    } else if (found.kinds.contains(Sort.Kind.AGGREGATE)) {
      resolved.put(found, new TypeRef.Aggregate(name));
    } else {
      List<Type> candidates = candidates(found);
      resolved.put(
          found,
          candidates.size() == 1
              ? new TypeRef.Fixed(candidates.get(0))
              : new TypeRef.Variable(name, candidates));
    }
  }

  /** The type of a sort that the match binds, or that has only one possibility. */
  TypeRef resolve(Sort sort, TreePath site) {
    Sort found = find(sort);
    TypeRef known = resolved.get(found);
    if (known != null) {
      return known;
    } else if (found.inner != null) {
      return new TypeRef.Pair(resolve(found.inner, site));
    }
    List<Type> candidates = candidates(found);
    if (candidates.size() == 1) {
      return new TypeRef.Fixed(candidates.get(0));
    }
    throw found.name == null
        ? new Mistake(
            Tag.TYPES,
            site,
            "nothing in the match gives this a type; name one, as in zext(x, typeOf(y))")
        : new Mistake(Tag.UNBOUND, site, "the match does not bind the type " + found.name);
  }

  private List<Type> candidates(Sort sort) {
    if (sort.only != null) {
      return sort.only;
    }
    List<Type> candidates = new ArrayList<>();
    for (Sort.Kind kind : sort.kinds) {
      candidates.addAll(
          switch (kind) {
            case INTEGER -> TypeSets.INTEGERS;
            case FLOAT -> usualFloats;
            case POINTER -> List.of(Type.PTR);
            case PAIR, AGGREGATE, CHAIN -> List.<Type>of();
          });
    }
    return List.copyOf(candidates);
  }

  private Sort find(Sort sort) {
    Sort next = mergedInto.get(sort);
    return next == null ? sort : find(next);
  }

  private static @Nullable List<Type> common(@Nullable List<Type> one, @Nullable List<Type> other) {
    if (one == null || other == null) {
      return one == null ? other : one;
    }
    return one.stream().filter(other::contains).toList();
  }

  private static String describe(Sort sort) {
    return sort.only != null && !sort.kinds.contains(Sort.Kind.CHAIN)
        ? TypeSets.describe(sort.only)
        : sort.kinds.stream().map(kind -> kind.description).collect(Collectors.joining(" or "));
  }
}
