// A check is written in assembly, with its rare part in a subsection. As branches and calls, checks would
// make five times the blocks for the code generator, and double the time of a large build.
#include "instrument/plugin/shortcut.h"

#include <gradus/tags.h>
#include <llvm/Analysis/InstructionSimplify.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/MDBuilder.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

namespace gradus::instrument::plugin {
namespace {

using llvm::CmpInst;

/// One statement of inline assembly, whose operand 0 is a scratch register.
class Assembly {
public:
    template <class... Arguments>
    void line(const char* format, const Arguments&... arguments) {
        text_ += llvm::formatv(format, arguments...).str() + "\n";
    }

    /// A pointer stands for the memory there.
    std::string operand(llvm::Value* value) {
        const auto* constant = llvm::dyn_cast<llvm::ConstantInt>(value);
        if (constant != nullptr && constant->getValue().isSignedIntN(32))
            return "$$" + std::to_string(constant->getSExtValue());
        const size_t position = llvm::find(operands_, value) - operands_.begin();
        if (position == operands_.size())
            operands_.push_back(value);
        return "$" + std::to_string(position + 1);
    }

    void write(llvm::IRBuilder<>& builder) const {
        std::string constraints = "=&r,";
        llvm::SmallVector<llvm::Type*> types;
        for (const llvm::Value* each : operands_) {
            constraints += each->getType()->isPointerTy() ? "*m," : "r,";
            types.push_back(each->getType());
        }
        llvm::CallInst* call = builder.CreateCall(
            llvm::InlineAsm::get(llvm::FunctionType::get(builder.getInt64Ty(), types, false), text_,
                                 constraints + "~{flags},~{memory}", /*hasSideEffects=*/true),
            operands_);
        for (const auto& [position, type] : llvm::enumerate(types))
            if (type->isPointerTy())
                call->addParamAttr(position,
                                   llvm::Attribute::get(builder.getContext(), llvm::Attribute::ElementType,
                                                        builder.getInt8Ty()));
    }

private:
    std::string text_;
    llvm::SmallVector<llvm::Value*> operands_;
};

const char* jump_unless(CmpInst::Predicate predicate) {
    switch (predicate) {
    case CmpInst::ICMP_UGE:
        return "jb";
    case CmpInst::ICMP_SGE:
        return "jl";
    default:
        assert(predicate == CmpInst::ICMP_ULE);
        return "ja";
    }
}

/// Goes on at 2 if the bytes lie in a word that an object of the outermost owner fills in part.
void pass_last_word(Assembly& code, const Test& test, const Comparison& first_tag) {
    const std::string tag = code.operand(first_tag.left);
    code.line("leaq {0}, $0", code.operand(test.pointer()));
    code.line("andq $$7, $0");
    code.line("addq $${0}, $0", GRADUS_PREFIX + *test.known_size());
    code.line("cmpb {0}, {1}", "${0:b}", tag);
    code.line("jb 3f");
    code.line("cmpb $${0}, {1}", GRADUS_PREFIX + 7, tag);
    code.line("ja 3f");
    code.line("movb {0}, {1}", code.operand(first_tag.right), "${0:b}");
    code.line("cmpb $${0}, {1}", +GRADUS_OUTERMOST, "${0:b}");
    code.line("jbe 2b");
    code.line("3:");
}

/// As runtime/module/recheck.c expects it.
void call_recheck(Assembly& code, const Test& test) {
    for (llvm::Value* pointer : {test.pointer(), test.call->getArgOperand(2)}) {
        code.line("leaq {0}, $0", code.operand(pointer));
        code.line("pushq $0");
    }
    code.line("pushq $${0}", *test.known_size() * 2 + test.is_write);
    code.line("call gradus_recheck");
    code.line(".byte 0xe9"); // A jump whose length is known.
    code.line(".long 2b - . - 4");
}

void write_in_assembly(const Test& test, const Comparisons& comparisons) {
    Assembly code;
    for (const Comparison& each : comparisons) {
        code.line("cmp{0} {1}, {2}", each.right->getType()->isIntegerTy(8) ? 'b' : 'q',
                  code.operand(each.right), code.operand(each.left));
        code.line("{0} 1f", jump_unless(each.predicate));
    }
    code.line("2:");
    code.line(".subsection 1");
    code.line("1:");
    if (comparisons.front().is_of_tag() && *test.known_size() < 8)
        pass_last_word(code, test, comparisons.front());
    call_recheck(code, test);
    code.line(".previous");
    llvm::IRBuilder<> builder(test.call);
    code.write(builder);
    test.remove();
}

void write_as_branch(const Test& test, const Comparisons& comparisons) {
    llvm::IRBuilder<> builder(test.call);
    llvm::BasicBlock* head = test.call->getParent();
    llvm::Instruction* rare_end =
        llvm::SplitBlockAndInsertIfElse(evaluate(builder, comparisons), test.call, false,
                                        llvm::MDBuilder(builder.getContext()).createLikelyBranchWeights());
    if (!test.is_check()) {
        llvm::PHINode* answer = llvm::IRBuilder<>(test.call).CreatePHI(test.call->getType(), 2);
        test.call->replaceAllUsesWith(answer);
        answer->addIncoming(llvm::ConstantInt::get(answer->getType(), 1), head);
        answer->addIncoming(test.call, rare_end->getParent());
    }
    test.call->moveBefore(rare_end);
}

/// `gradus_recheck` keeps the registers of SSE, but not the wider ones.
bool has_wide_registers(const llvm::Function& function) {
    return function.getFnAttribute("target-features").getValueAsString().contains("+avx");
}

bool finds_thread(const llvm::Instruction& instruction) {
    const auto* load = llvm::dyn_cast<llvm::LoadInst>(&instruction);
    return load != nullptr ? load->getPointerAddressSpace() != 0 : calls(instruction, "llvm.thread");
}

} // namespace

llvm::Value* evaluate(llvm::IRBuilder<>& builder, const Comparisons& comparisons) {
    llvm::SmallVector<llvm::Value*> bits;
    for (const Comparison& each : comparisons)
        bits.push_back(builder.CreateICmp(
            each.predicate,
            each.is_of_tag() ? builder.CreateLoad(builder.getInt8Ty(), each.left) : &*each.left, each.right));
    return builder.CreateAnd(bits);
}

void prepare_for_shortcuts(llvm::Function& function) {
    function.addFnAttr(llvm::Attribute::NoRedZone);
    // An operand in a thread's own memory would name a segment, which `lea` ignores.
    if (llvm::any_of(llvm::instructions(function), finds_thread))
        function.addFnAttr("indirect-tls-seg-refs");
}

void add_shortcut(const Test& test, Comparisons comparisons) {
    const llvm::SimplifyQuery query(test.call->getDataLayout(), test.call);
    llvm::erase_if(comparisons, [&](const Comparison& each) {
        return !each.is_of_tag() && llvm::simplifyICmpInst(each.predicate, each.left, each.right, query) ==
                                        llvm::ConstantInt::getTrue(test.call->getContext());
    });
    const bool never_holds = llvm::any_of(comparisons, [](const Comparison& each) {
        return llvm::isa<llvm::Constant>(each.left) && !each.is_of_tag() &&
               llvm::isa<llvm::Constant>(each.right);
    });
    if (comparisons.empty())
        test.remove();
    else if (never_holds || !test.is_check() || !llvm::isUInt<30>(test.known_size().value_or(-1)) ||
             has_wide_registers(*test.call->getFunction()))
        write_as_branch(test, comparisons);
    else
        write_in_assembly(test, comparisons);
}

llvm::Instruction* zero_if_any(llvm::IRBuilder<>& builder, llvm::Value* address, uint64_t mask) {
    llvm::Type* type = address->getType();
    llvm::CallInst* call = builder.CreateCall(
        llvm::InlineAsm::get(llvm::FunctionType::get(type, {type, type}, false),
                             "testq $2, $0\njnz 1f\n2:\n.subsection 1\n1:\nxorq $0, $0\njmp 2b\n.previous",
                             "=r,0,r,~{flags}", /*hasSideEffects=*/false),
        {address, builder.getInt64(mask)});
    call->setDoesNotAccessMemory();
    call->setDoesNotThrow();
    return call;
}

} // namespace gradus::instrument::plugin
