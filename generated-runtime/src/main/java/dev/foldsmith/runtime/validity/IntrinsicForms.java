package dev.foldsmith.runtime.validity;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The types of the common intrinsics that have no operation, and of all that steps or {@code llc}
 * know. A row has names, then the forms that they have or once had. A form is a letter for the
 * result and for each parameter, which {@link IntrinsicSignatures} explains. A {@code #} marks a
 * constant argument, and a dot stands for any more.
 */
final class IntrinsicForms {
  private static final String X86 = "x86.";
  private static final String CONSTRAINED = "experimental.constrained.";

  private static final String[][] COMMON = {
    {"memcpy memmove", "vppn#b vppnw#b"},
    {"memset", "vpcn#b vpcnw#b"},
    {"memcpy.inline", "vppn#b"},
    {"memset.inline", "vpcn#b"},
    {"memcpy.element.unordered.atomic memmove.element.unordered.atomic", "vppn#w"},
    {"memset.element.unordered.atomic", "vpcn#w"},
    {"lifetime.start lifetime.end", "vp vlp"},
    {"invariant.start", "q#lp"},
    {"invariant.end", "vq#lp"},
    {"assume", "vb"},
    {"expect", "I=="},
    {"expect.with.probability", "I==#d"},
    {"is.constant", "b*"},
    {"objectsize", "np#b#b#b np#b#b np#b"},
    {"ptrmask", "P=I"},
    {"threadlocal.address launder.invariant.group strip.invariant.group", "p="},
    {"prefetch", "vp#w#w#w"},
    {"va_start va_end stackrestore", "vp"},
    {"va_copy", "vp1"},
    {"stacksave stackaddress addressofreturnaddress thread.pointer", "p"},
    {"returnaddress frameaddress", "p#w"},
    {"readcyclecounter readsteadycounter", "l"},
    {"read_register read_volatile_register", "nm"},
    {"trap debugtrap donothing sideeffect reset.fpenv reset.fpmode eh.unwind.init", "v"},
    {"ubsantrap", "v#c"},
    {"eh.typeid.for", "wp"},
    {"get.rounding", "w"},
    {"set.rounding", "vw"},
    {"get.fpenv get.fpmode vscale get.dynamic.area.offset", "n"},
    {"set.fpenv set.fpmode", "vn"},
    {"powi ldexp", "F=I"},
    {"atan2", "F=="},
    {"lround llround lrint llrint", "IF"},
    {"arithmetic.fence", "F="},
    {"frexp", "XF"},
    {"modf sincos sincospi", "SF"},
    {
      "smul.fix umul.fix sdiv.fix udiv.fix smul.fix.sat umul.fix.sat sdiv.fix.sat "
          + "udiv.fix.sat",
      "I==#w"
    },
    {"experimental.noalias.scope.decl codeview.annotation", "vm"},
    {"type.test public.type.test", "bqm"},
    {
      "vector.reduce.add vector.reduce.mul vector.reduce.and vector.reduce.or "
          + "vector.reduce.xor vector.reduce.smax vector.reduce.smin vector.reduce.umax "
          + "vector.reduce.umin",
      "eJ"
    },
    {"vector.reduce.fmax vector.reduce.fmin vector.reduce.fmaximum vector.reduce.fminimum", "eG"},
    {"vector.reduce.fadd vector.reduce.fmul", "e=G"},
    {"vector.reverse experimental.vector.reverse", "V="},
    {"experimental.vp.reverse", "V=Mw"},
    {"vector.interleave2", "VV1"},
    {"vector.interleave3", "VV11"},
    {"vector.interleave4", "VV111"},
    {"vector.interleave5", "VV1111"},
    {"vector.interleave6", "VV11111"},
    {"vector.interleave7", "VV111111"},
    {"vector.interleave8", "VV1111111"},
    {"vector.extract", "VV#l"},
    {"vector.insert", "V=V#l"},
    {"stepvector", "J"},
    {"get.active.lane.mask", "Mn1"},
    {"experimental.cttz.elts", "nJ#b"},
    {"experimental.vector.extract.last.active", "eVM="},
    {"masked.load", "VpM= Vp#wM="},
    {"masked.store", "vVpM vVp#wM"},
    {"masked.gather", "VQM= VQ#wM="},
    {"masked.scatter", "vVQM vVQ#wM"},
    {"masked.expandload", "VpM="},
    {"masked.compressstore", "vVpM"},
    {"matrix.transpose", "V=#w#w"},
    {"matrix.multiply", "VVV#w#w#w"},
    {"matrix.column.major.load", "Vpn#b#w#w"},
    {"matrix.column.major.store", "vVpn#b#w#w"},
    {"experimental.memset.pattern", "vp*n#b"},
    {"experimental.deoptimize", "*."},
    {"experimental.widenable.condition", "b"},
    {"allow.runtime.check", "bm"},
    {"allow.ubsan.check", "b#c"},
    {"annotation", "n=ppw"},
    {"ptr.annotation", "p=ppwp p=ppw"},
    {"var.annotation", "vpppwp vpppw"},
    {"ssa.copy", "*="},
    {"fake.use", "v."},
    {"pseudoprobe", "vllwl"},
    {"load.relative", "qqn"},
    {"clear_cache", "vp1"},
    {"eh.dwarf.cfa", "qw"},
  };

  private static final Map<String, String> FORMS = add("", COMMON, new HashMap<>(256));

  private IntrinsicForms() {}

  /** The forms of a name that has neither {@code llvm.} nor suffixes, with spaces between them. */
  static @Nullable String of(String stem) {
    return (stem.startsWith(X86) || stem.startsWith(CONSTRAINED) ? Rare.FORMS : FORMS).get(stem);
  }

  private static Map<String, String> add(
      String prefix, String[][] rows, Map<String, String> forms) {
    for (String[] row : rows) {
      for (String name : row[0].split(" ", -1)) {
        forms.put(prefix.concat(name), row[1]);
      }
    }
    return forms;
  }

  /** Most modules never load these. */
  private static final class Rare {
    private static final String[][] STRICT_MATH = {
      {"acos asin atan cos cosh exp exp2 log log10 log2 nearbyint rint sin sinh tan tanh", "F=mm"},
      {"ceil floor round roundeven trunc", "F=m"},
      {"atan2 pow", "F==mm"},
      {"maximum maxnum minimum minnum", "F==m"},
      {"powi", "F=wmm"},
      {"ldexp", "F=Imm"},
      {"lrint llrint", "nfmm"},
      {"lround llround", "nfm"},
    };

    private static final String[][] GENERAL = {
      {"rdtsc", "l"},
      {"rdtscp", "T"},
      {"mmx.emms", "v"},
      {"addcarry.32 subborrow.32", "Ccww"},
      {"addcarry.64 subborrow.64", "Ccll"},
    };

    private static final String[][] SSE = {
      {"sfence", "v"},
      {"ldmxcsr stmxcsr", "vq"},
      {"rcp.ps rcp.ss rsqrt.ps rsqrt.ss", "ss"},
      {"max.ps max.ss min.ps min.ss", "sss"},
      {"cmp.ps cmp.ss", "sss#c"},
      {"comieq.ss comige.ss comigt.ss comile.ss comilt.ss comineq.ss", "wss"},
      {"ucomieq.ss ucomige.ss ucomigt.ss ucomile.ss ucomilt.ss ucomineq.ss", "wss"},
      {"movmsk.ps cvtss2si cvttss2si", "ws"},
      {"cvtss2si64 cvttss2si64", "ls"},
    };

    private static final String[][] SSE2 = {
      {"pause lfence mfence", "v"},
      {"clflush", "vq"},
      {"maskmov.dqu", "vBBq"},
      {"max.pd max.sd min.pd min.sd", "ttt"},
      {"cmp.pd cmp.sd", "ttt#c"},
      {"comieq.sd comige.sd comigt.sd comile.sd comilt.sd comineq.sd", "wtt"},
      {"ucomieq.sd ucomige.sd ucomigt.sd ucomile.sd ucomilt.sd ucomineq.sd", "wtt"},
      {"movmsk.pd cvtsd2si cvttsd2si", "wt"},
      {"cvtsd2si64 cvttsd2si64", "lt"},
      {"cvtpd2dq cvttpd2dq", "Wt"},
      {"cvtps2dq cvttps2dq", "Ws"},
      {"cvtpd2ps", "st"},
      {"cvtsd2ss", "sst"},
      {"pmovmskb.128", "wB"},
      {"packsswb.128 packuswb.128", "BHH"},
      {"packssdw.128", "HWW"},
      {"pmadd.wd", "WHH"},
      {"psad.bw", "LBB"},
      {"pavg.b", "BBB"},
      {"pavg.w pmulh.w pmulhu.w psll.w psra.w psrl.w", "HHH"},
      {"psll.d psra.d psrl.d", "WWW"},
      {"psll.q psrl.q", "LLL"},
      {"pslli.w psrai.w psrli.w", "HHw"},
      {"pslli.d psrai.d psrli.d", "WWw"},
      {"pslli.q psrli.q", "LLw"},
    };

    static final Map<String, String> FORMS = new HashMap<>(256);

    static {
      add(CONSTRAINED, STRICT_MATH, FORMS);
      add(X86, GENERAL, FORMS);
      add(X86 + "sse.", SSE, FORMS);
      add(X86 + "sse2.", SSE2, FORMS);
    }
  }
}
