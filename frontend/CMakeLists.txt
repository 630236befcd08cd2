add_subdirectory(annotation)
add_subdirectory(heyvl)
add_subdirectory(library/headers)
add_subdirectory(smtlib)

# Static archives: loading the shared libraries takes longer than verifying a small file.
set(clang_archives
    clangTooling
    clangFrontend clangDriver clangParse clangSerialization clangSema clangAPINotes clangEdit clangAnalysis
    clangASTMatchers clangAST clangLex clangBasic clangSupport
    LLVMWindowsDriver LLVMOption LLVMFrontendOpenMP LLVMFrontendOffloading LLVMFrontendHLSL LLVMScalarOpts
    LLVMAggressiveInstCombine LLVMInstCombine LLVMTransformUtils LLVMAnalysis LLVMProfileData LLVMSymbolize
    LLVMDebugInfoBTF LLVMDebugInfoPDB LLVMDebugInfoMSF LLVMDebugInfoDWARF LLVMDebugInfoCodeView LLVMObject
    LLVMTextAPI LLVMMCParser LLVMMC LLVMIRReader LLVMAsmParser LLVMBitReader LLVMCore LLVMRemarks
    LLVMBitstreamReader LLVMBinaryFormat LLVMTargetParser LLVMSupport LLVMDemangle)
list(TRANSFORM clang_archives REPLACE ".+" "${llvm_prefix}/lib/lib\\0.a")

gradus_component(frontend
    SOURCES
        frontend.cpp input_file.cpp one_line.cpp
        c0/dialect.cpp c0/library.cpp c0/plain.cpp
        cc/adapt.cpp cc/classify.cpp cc/jobs.cpp
        declare/assembly.cpp declare/attributes.cpp declare/functions.cpp declare/initializer_lists.cpp
        declare/literals.cpp declare/names.cpp declare/objects.cpp declare/static_initializer.cpp
        declare/survey.cpp declare/symbols.cpp declare/type_speller.cpp declare/type_table.cpp
        library/contracts.cpp library/formats.cpp library/headers.cpp
        lower/argument_lists.cpp lower/assembly.cpp lower/bounds.cpp lower/builtins.cpp lower/calls.cpp
        lower/clauses.cpp lower/conditions.cpp lower/declarations.cpp lower/expansion.cpp
        lower/expressions.cpp lower/function.cpp lower/graph.cpp lower/initializers.cpp lower/opaque.cpp
        lower/operations.cpp lower/operators.cpp lower/places.cpp lower/pointer_calls.cpp lower/recursion.cpp
        lower/scope.cpp lower/statements.cpp lower/unit.cpp
        parse/annotations.cpp parse/character_macros.cpp parse/comment_reader.cpp parse/session.cpp
        parse/source_map.cpp
        project/database.cpp
    PUBLIC gradus_ir
    PRIVATE gradus_annotation gradus_library_headers gradus_conversions gradus_process
        ${clang_archives} -l:libz.so.1 -l:libzstd.so.1 Threads::Threads)
target_include_directories(gradus_frontend SYSTEM PRIVATE ${llvm_prefix}/include)
target_compile_definitions(gradus_frontend PRIVATE GRADUS_CLANG_PROGRAM="${llvm_prefix}/bin/clang")
target_link_options(gradus_frontend INTERFACE LINKER:--gc-sections)
