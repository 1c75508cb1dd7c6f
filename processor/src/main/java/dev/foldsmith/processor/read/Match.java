package dev.foldsmith.processor.read;

import dev.foldsmith.processor.model.Callee;
import dev.foldsmith.processor.model.Tag;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A rule's match, with one form chosen wherever it has alternatives. */
final class Match {
  private static final int MAX_FORMS = 256;

  /** The drafts that stand for parts of the matched code, wrappers included, users first. */
  final Set<Draft> drafts = new LinkedHashSet<>();

  /** The guards that its sub-patterns bring. */
  final List<Draft> guards = new ArrayList<>();

  private final Draft top;
  private final Map<Draft, Draft> chosen;
  private Draft.@Nullable Alternatives undecided;

  private Match(Draft top, Map<Draft, Draft> chosen) {
    this.top = top;
    this.chosen = chosen;
    visit(top);
  }

  static List<Match> formsOf(Draft top) {
    List<Match> forms = new ArrayList<>();
    addForms(top, Map.of(), forms);
    return forms;
  }

  private static void addForms(Draft top, Map<Draft, Draft> chosen, List<Match> forms) {
    Match match = new Match(top, chosen);
    if (forms.size() == MAX_FORMS) {
      throw new Mistake(Tag.MATCH, top.site, "the match has over " + MAX_FORMS + " forms");
    } else if (match.undecided == null) {
      forms.add(match);
      return;
    }
    for (Draft option : match.undecided.options) {
      Map<Draft, Draft> more = new HashMap<>(chosen);
      more.put(match.undecided, option);
      addForms(top, more, forms);
    }
  }

  private void visit(Draft draft) {
    if (draft instanceof Draft.Root) {
      throw new Mistake(Tag.MATCH, draft.site, "root() cannot be part of the match");
    } else if (!drafts.add(draft)) {
      return;
    }
    if (draft instanceof Draft.Node node) {
      if (node.predicate != null) {
        visit(node.predicate);
      }
      node.operands.forEach(this::visit);
    } else if (draft instanceof Draft.Call call) {
      if (!call.equals(top) || call.callee instanceof Callee.Instruction) {
        throw new Mistake(
            Tag.MATCH,
            call.site,
            "an instruction cannot be matched, and a @Free helper only as the root");
      }
      visit(call.meaning);
    } else if (draft instanceof Draft.Guarded guarded) {
      guards.addAll(guarded.guards);
      visit(guarded.pattern);
    } else if (draft instanceof Draft.Alternatives forms) {
      if (chosen.containsKey(forms)) {
        visit(chosen.get(forms));
      } else if (undecided == null) {
        undecided = forms;
      }
    }
  }

  /** The call of a {@code @Free} helper that the match is, if it is one. */
  Draft.@Nullable Call request() {
    return top instanceof Draft.Call call ? call : null;
  }

  Draft root() {
    return unwrap(top);
  }

  /**
   * What a wrapper stands for; null for any other draft. Outside the match the first form counts.
   */
  @Nullable Draft inside(Draft draft) {
    if (draft instanceof Draft.Guarded guarded) {
      return guarded.pattern;
    } else if (draft instanceof Draft.Alternatives forms) {
      return chosen.getOrDefault(forms, forms.options.get(0));
    } else if (draft instanceof Draft.Call call) {
      return call.meaning;
    }
    return draft instanceof Draft.Root ? top : null;
  }

  Draft unwrap(Draft draft) {
    Draft inside = inside(draft);
    return inside == null ? draft : unwrap(inside);
  }

  boolean contains(Draft draft) {
    return drafts.contains(unwrap(draft));
  }
}
