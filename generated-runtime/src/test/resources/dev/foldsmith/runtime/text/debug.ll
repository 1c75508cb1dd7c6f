define i32 @twice(i32 %x) !dbg !3 {
  %same = add i32 %x, 0, !dbg !6
    #dbg_value(i32 %same, !5, !DIExpression(), !6)
  %dead = mul i32 %x, 3, !dbg !6
    #dbg_value(!DIArgList(i32 %dead, i32 %x), !5, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value), !6)
  %r = shl i32 %same, 1, !dbg !6
  ret i32 %r
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "twice.c", directory: "/")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "twice", file: !1, type: !4, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !0)
!4 = !DISubroutineType(types: !{null})
!5 = !DILocalVariable(name: "v", scope: !3)
!6 = !DILocation(line: 1, column: 2, scope: !3)
