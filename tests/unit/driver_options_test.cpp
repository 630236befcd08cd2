#include "driver/failure.h"
#include "driver/options.h"

#include <gmock/gmock.h>

namespace gradus::driver {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Options parse(const Arguments& arguments) {
    std::ostringstream out;
    return parse_options(arguments, out).value();
}

std::string refusal(const Arguments& arguments) {
    try {
        parse(arguments);
    } catch (const BadInput& error) {
        return error.what();
    }
    return "accepted";
}

TEST(Options, CompilerFlagsMayStandAnywhereJoinedOrSeparate) {
    const Options options =
        parse({"-DA", "build", "-I",   "run",      "a.c",   "-o",     "out",      "-D",
               "B=1", "-lm",   "b.c0", "-include", "x.h",   "--mode", "dynamic",  "-fwrapv",
               "-O0", "-L",    "lib",  "-std=c11", "-Wall", "-Wl,-s", "-pthread", "-j3"});
    EXPECT_EQ(options.command, Command::Build);
    EXPECT_EQ(options.mode, Mode::Dynamic);
    EXPECT_EQ(options.output, "out");
    EXPECT_EQ(options.jobs, 3);
    EXPECT_THAT(options.inputs.sources, ElementsAre("a.c", "b.c0"));
    EXPECT_THAT(options.inputs.source_flags, ElementsAre("-O2", "-DA", "-Irun", "-DB=1", "-includex.h",
                                                         "-fwrapv", "-O0", "-std=c11", "-Wall", "-pthread"));
    EXPECT_THAT(options.inputs.generated_flags,
                ElementsAre("-O2", "-fwrapv", "-O0", "-std=c11", "-Wall", "-pthread"));
    EXPECT_THAT(options.inputs.link_arguments,
                ElementsAre("-O2", "-lm", "-fwrapv", "-O0", "-Llib", "-Wl,-s", "-pthread"));
}

TEST(Options, AnythingButTheCLibraryIsForeignCode) {
    for (const char* own :
         {"-lm", "-lpthread", "-Llib", "b.c", "so.1.c", "-Wl,-s,--gc-sections", "-Wl,-z,now,-rpath=b.so"})
        EXPECT_FALSE(parse({"run", "a.c", own}).inputs.links_foreign_code) << own;
    for (const char* foreign : {"-lz", "-lmagic", "b.o", "libb.a", "libb.so", "libb.so.1.2", "-Wl,b.o",
                                "-Wl,-z,now,b.o", "-Wl,-Map=m,b.o", "-Wl,-E"})
        EXPECT_TRUE(parse({"run", "a.c", foreign}).inputs.links_foreign_code) << foreign;
}

TEST(Options, WhatFollowsTwoDashesIsForTheProgram) {
    const Options options = parse({"run", "a.c", "--", "--mode", "-lz", "--"});
    EXPECT_THAT(options.program_arguments, ElementsAre("--mode", "-lz", "--"));
    EXPECT_EQ(options.mode, Mode::Gradual);
}

TEST(Options, HelpIsAlsoAWord) {
    const auto answer = [](const Arguments& arguments) {
        std::ostringstream out;
        EXPECT_FALSE(parse_options(arguments, out));
        return out.str();
    };
    EXPECT_THAT(answer({"help"}), HasSubstr("Usage: gradus COMMAND"));
    EXPECT_THAT(answer({"help", "test"}), HasSubstr("Usage: gradus test"));
}

TEST(Options, BadUsageSaysWhatIsWrong) {
    EXPECT_THAT(refusal({"verfy", "a.c"}), HasSubstr("unknown command 'verfy'"));
    EXPECT_THAT(refusal({"verify"}), HasSubstr("no C or C0 file"));
    EXPECT_THAT(refusal({"verify", "a.o"}), HasSubstr("no C or C0 file"));
    EXPECT_THAT(refusal({"verify", "a.c", "-c"}), HasSubstr("unknown option '-c'"));
    EXPECT_THAT(refusal({"verify", "a.c", "--mode", "plain"}), HasSubstr("unknown option '--mode'"));
    EXPECT_THAT(refusal({"verify", "a.c", "-I"}), HasSubstr("'-I' needs a value"));
    EXPECT_THAT(refusal({"verify", "a.c", "-j", "0"}), HasSubstr("--jobs"));
    EXPECT_THAT(refusal({"verify", "a.c", "--format", "xml"}), HasSubstr("xml"));
    EXPECT_THAT(refusal({"verify", "a.c", "--format", "json", "--print-ir"}), HasSubstr("--print-ir"));
    EXPECT_THAT(refusal({"build", "a.c", "--", "x"}), HasSubstr("no arguments after"));
    EXPECT_THAT(refusal({"build", "a.c"}), HasSubstr("-o FILE"));
    EXPECT_THAT(refusal({"build", "--emit-c", "a.c", "b.c"}), HasSubstr("one source file"));
}

TEST(Options, EachCommandHasItsOwnHelp) {
    std::ostringstream out;
    EXPECT_FALSE(parse_options({"run", "--help"}, out));
    EXPECT_THAT(out.str(), HasSubstr("Usage: gradus run [OPTIONS] FILE... [-- ARGS]"));
}

} // namespace
} // namespace gradus::driver
