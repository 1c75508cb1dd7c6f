package dev.foldsmith.runtime.validity;

import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The attributes of LLVM 18 to 23, with where each may stand and what it may describe. */
public final class AttributeNames {
  public static final int ON_FUNCTION = 1;
  public static final int ON_PARAMETER = 2;
  public static final int ON_RESULT = 4;
  public static final int FOR_POINTER = 8;
  public static final int FOR_INTEGER = 16;
  public static final int FOR_FLOAT = 32;
  public static final int FOR_OTHER = 64;
  public static final int FOR_VECTOR = 128;
  private static final int FOR_ANY = FOR_POINTER | FOR_INTEGER | FOR_FLOAT | FOR_OTHER | FOR_VECTOR;
  private static final int ON_VALUE = ON_PARAMETER | ON_RESULT;

  private static final String FUNCTION_ATTRIBUTES =
      "align alignstack allockind allocsize alwaysinline argmemonly builtin cold convergent "
          + "coro_elide_safe coro_only_destroy_when_complete denormal_fpenv "
          + "disable_sanitizer_instrumentation flatten fn_ret_thunk_extern hot hybrid_patchable "
          + "inaccessiblemem_or_argmemonly inaccessiblememonly inlinehint jumptable memory "
          + "minsize mustprogress naked nobuiltin nocallback nocf_check nocreateundeforpoison "
          + "nodivergencesource noduplicate nofree noimplicitfloat noinline noipa nomerge "
          + "nonlazybind nooutline noprofile norecurse noredzone noreturn nosanitize_bounds "
          + "nosanitize_coverage nosync nounwind null_pointer_is_valid optdebug optforfuzzing "
          + "optnone optsize preallocated presplitcoroutine readnone readonly returns_twice "
          + "safestack sanitize_address sanitize_alloc_token sanitize_hwaddress sanitize_memory "
          + "sanitize_memtag sanitize_numerical_stability sanitize_realtime "
          + "sanitize_realtime_blocking sanitize_thread sanitize_type shadowcallstack skipprofile "
          + "speculatable speculative_load_hardening ssp sspreq sspstrong strictfp uwtable "
          + "vscale_range willreturn writeonly";

  private static final String POINTER_PARAMETER_ATTRIBUTES =
      "allocptr byref byval captures dead_on_return dead_on_unwind elementtype inalloca "
          + "initializes nocapture preallocated readnone readonly sret swifterror writable "
          + "writeonly";

  /** Attributes that allow these bits. One in several groups allows those of each. */
  public record Group(String spacedWords, int allowed) {
    public String[] words() {
      return spacedWords.split(" ", -1);
    }
  }

  public static final List<Group> GROUPS =
      List.of(
          new Group(FUNCTION_ATTRIBUTES, ON_FUNCTION),
          new Group("noundef inreg noext alignstack", ON_VALUE | FOR_ANY),
          new Group(
              "returned immarg swiftself swiftasync nofree writeonly", ON_PARAMETER | FOR_ANY),
          new Group("nest", ON_PARAMETER | FOR_POINTER),
          new Group("zeroext signext range", ON_VALUE | FOR_INTEGER),
          new Group("range nofpclass align", FOR_VECTOR),
          new Group("allocalign", ON_PARAMETER | FOR_INTEGER),
          new Group("nofpclass", ON_VALUE | FOR_FLOAT),
          new Group(
              "align noalias nonnull dereferenceable dereferenceable_or_null",
              ON_VALUE | FOR_POINTER),
          new Group(POINTER_PARAMETER_ATTRIBUTES, ON_PARAMETER | FOR_POINTER));

  private AttributeNames() {}

  static boolean contains(String word) {
    return All.WORDS.contains(word);
  }

  /** Few modules need this, so it is filled on demand. */
  private static final class All {
    static final Set<String> WORDS = new HashSet<>();

    static {
      for (Group group : GROUPS) {
        WORDS.addAll(List.of(group.words()));
      }
    }
  }
}
