// The generator of `gradus test`, with no call made. A condition on the input stands for a fault.
#include "frontend/frontend.h"
#include "pbt/inputs/generator.h"
#include "pbt/inputs/reproducer.h"
#include "pbt/inputs/shrinking.h"

#include <gmock/gmock.h>

#include <cmath>

namespace gradus::pbt::inputs {
namespace {

class GeneratedInputs : public testing::Test {
protected:
    using Fault = std::function<bool(const Input&)>;

    /// It defines `f`.
    void read(const std::string& text) {
        ir::Diagnostics diagnostics;
        module_ = frontend::read_module(ir::SourceFile{"a.c", text}, {}, files_, diagnostics);
        if (module_ == nullptr)
            throw std::invalid_argument(diagnostics.front().message);
        premises_.emplace(*module_, *std::ranges::find(module_->functions, "f", &ir::Function::source_name));
    }

    /// The first input that has the fault, shrunk and on one line. Empty if there is none.
    std::string smallest_with(const Fault& fault) {
        for (unsigned attempt = 0; attempt < 500; ++attempt) {
            Dice dice(1, attempt);
            const std::optional<Input> input =
                generate(*premises_, {.size = 2 + attempt % 10, .may_be_wild = true}, dice).input;
            if (!input || !fault(*input))
                continue;
            std::string text;
            for (const std::string& line : statements_for(shrink(*premises_, *input, 1'000, fault),
                                                          premises_->function, "f", Style::Natural)
                                               .lines)
                text += (text.empty() ? "" : " ") + line;
            return text;
        }
        return "";
    }

    /// Of the last block.
    static Fault starts_with(const std::string& prefix) {
        return [=](const Input& input) {
            std::string bytes;
            for (const auto& [position, cell] : input.blocks.back().cells)
                bytes += static_cast<char>(number_in(cell.value));
            return bytes.starts_with(prefix);
        };
    }

    static Fault of_reals(const std::function<bool(double, double)>& fault) {
        return [=](const Input& input) {
            return fault(std::get<double>(input.blocks[0].cells.at(0).value),
                         std::get<double>(input.blocks[1].cells.at(0).value));
        };
    }

private:
    ir::SourceFiles files_;
    std::unique_ptr<ir::Module> module_;
    std::optional<Premises> premises_;
};

TEST_F(GeneratedInputs, SpellTheWordsOfTheCodeInAnyBytes) {
    const auto read_with = [&](const std::string& precondition, const std::string& type) {
        read("static const struct { char name[8]; const char* mark; } table[] = {{\"while\", \"://\"}};\n"
             "struct entry { unsigned char name[8]; };\n//@ requires " +
             precondition + ";\nint f(" + type + "* s, int n) { return table[n].mark == \"quit\"; }\n");
    };
    read_with("cstring(s)", "unsigned char");
    EXPECT_EQ(smallest_with(starts_with("while")), "unsigned char s[] = \"while\"; f(s, 0);");
    EXPECT_EQ(smallest_with(starts_with("quit://")), "unsigned char s[] = \"quit://\"; f(s, 0);");
    EXPECT_EQ(smallest_with(starts_with(std::string("qui") + '\0')), "unsigned char s[] = \"qui\"; f(s, 0);");
    read_with("acc(s[0..n])", "signed char");
    EXPECT_EQ(smallest_with(starts_with("quit")), "signed char s[4] = \"quit\"; f(s, 4);");
    read_with("acc(*s) && \\strnlen((char*)s->name, 8) < 8", "struct entry");
    EXPECT_EQ(smallest_with(starts_with("quit")), "struct entry s = {.name = \"quit\"}; f(&s, 0);");
    read_with("?", "unsigned char");
    EXPECT_THAT(smallest_with(starts_with("quit")), testing::EndsWith("memcpy(s, \"quit\", 4); f(s, 0);"));
}

TEST_F(GeneratedInputs, SpellTheNumbersOfTheCode) {
    read("//@ requires acc(p[0..n]);\nint f(unsigned char* p, int n) {\n"
         "return p[0] == 'G' && p[1] == 'E' && p[2] == 'T' ? 0xCAFE : 0xD800; }\n");
    EXPECT_EQ(smallest_with(starts_with("GET")), "unsigned char p[3] = \"GET\"; f(p, 3);");
    EXPECT_EQ(smallest_with(starts_with("\xCA\xFE")), "unsigned char p[2] = {202, 254}; f(p, 2);");
    EXPECT_EQ(smallest_with(starts_with("\xED\xA0\x80")), "unsigned char p[3] = {237, 160, 128}; f(p, 3);");
    EXPECT_EQ(smallest_with(starts_with("55296")), "unsigned char p[5] = \"55296\"; f(p, 5);");
}

TEST_F(GeneratedInputs, HaveFloatsNearOneAnotherAndNearConstants) {
    read("//@ requires 0 <= a;\nint f(double a, double b) { return a == 1.0 / 3; }\n");
    EXPECT_EQ(smallest_with(of_reals([](double a, double b) { return a == b && a >= 2; })), "f(2.0, 2.0);");
    EXPECT_EQ(smallest_with(of_reals([](double a, double) { return a == 1.0 / 3; })),
              "f(0.3333333333333333, 0.0);");
    EXPECT_NE(smallest_with(of_reals([](double a, double b) { return b == std::nextafter(a, INFINITY); })),
              "");
}

} // namespace
} // namespace gradus::pbt::inputs
