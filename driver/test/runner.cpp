#include "driver/test/runner.h"

#include "driver/test/protocol.h"
#include "ir/overloaded.h"

#include <fcntl.h>
#include <sys/socket.h>

#include <cstring>

namespace gradus::driver::test {
namespace {

using pbt::inputs::Address;
using pbt::inputs::Number;

/// Few enough that the steps, which are the same everywhere, run out before the time does.
constexpr uint64_t steps_for_each_millisecond = 5'000;
constexpr time_t seconds_to_start = 20;

template <class Plain>
void append_bytes(std::string& bytes, const Plain& value) {
    bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
}

template <class Host>
void set_value(gradus_test_store& store, Host host) {
    std::memcpy(static_cast<void*>(store.value), &host, sizeof host);
}

void set_real(gradus_test_store& store, double real, const ir::Type& type) {
    if (type.size == 4)
        set_value(store, static_cast<float>(real));
    else if (type.size == 8)
        set_value(store, real);
    else
        set_value(store, static_cast<long double>(real));
}

/// `reached` has a byte for each block.
Coverage lines_of(const ir::Function& function, const std::vector<uint8_t>& reached) {
    std::map<unsigned, bool> lines;
    std::set<ir::BlockId> seen;
    for (std::vector<ir::BlockId> pending = {0}; !pending.empty();) {
        const ir::BlockId id = pending.back();
        pending.pop_back();
        if (!seen.insert(id).second)
            continue;
        const ir::Block& block = function.body->blocks[id];
        for (const ir::Instruction& instruction : block.instructions)
            if (instruction.location.file == function.location.file)
                lines[instruction.location.line] |= reached[id] != 0;
        std::ranges::copy(successors(block.terminator), std::back_inserter(pending));
    }
    Coverage coverage{lines.size()};
    for (const auto& [line, is_reached] : lines)
        if (!is_reached)
            coverage.unreached.push_back(line);
    return coverage;
}

} // namespace

Runner::Runner(const std::filesystem::path& executable, const Harness& harness, const ir::Function& function,
               unsigned milliseconds)
    : harness_(harness), function_(function), milliseconds_(milliseconds) {
    std::array<int, 2> ends = {};
    process::checked(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()), "socketpair");
    socket_ = ends[0];
    const timeval patience = {.tv_sec = seconds_to_start + time_t{milliseconds} / 20};
    setsockopt(socket_, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    const int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
    server_.emplace(executable, Arguments{"program", folder_.path()},
                    process::Setup{.input = ends[1], .output = nowhere, .errors = nowhere});
    close(nowhere);
    close(ends[1]);
}

Runner::~Runner() {
    close(socket_);
}

void Runner::exchange(std::string_view request, void* answer, size_t size) const {
    if (send(socket_, request.data(), request.size(), MSG_NOSIGNAL) != std::ssize(request) ||
        TEMP_FAILURE_RETRY(recv(socket_, answer, size, MSG_WAITALL)) != static_cast<ssize_t>(size))
        throw CannotRun(
            "outside the call, as in a constructor, the program ends, hangs or needs --allow-effects");
}

Ending Runner::run(const Input& input) {
    std::vector<gradus_test_block> blocks;
    for (const pbt::inputs::Block& block : input.blocks) {
        const bool is_global = block.variable != nullptr && block.variable->is_memory();
        blocks.push_back({is_global ? harness_.symbols.at(block.variable) : GRADUS_TEST_NONE,
                          static_cast<uint64_t>(block.size)});
    }
    std::string stores;
    for (uint32_t block = 0; block < input.blocks.size(); ++block) {
        for (const auto& [position, cell] : input.blocks[block].cells) {
            gradus_test_store store{block, GRADUS_TEST_NONE, static_cast<uint64_t>(position),
                                    static_cast<uint64_t>(std::min<int64_t>(cell.slot.width(), 128))};
            const auto point_to = [&](int64_t symbol) {
                store.target = static_cast<int32_t>(blocks.size());
                blocks.push_back({symbol});
            };
            match(
                cell.value, [&](Number number) { set_value(store, number); },
                [&](double real) { set_real(store, real, *cell.slot.type); },
                [&](const Address& address) {
                    store.target = static_cast<int32_t>(address.block);
                    store.value[0] = address.offset;
                },
                [&](const ir::Function* function) {
                    if (const auto symbol = harness_.symbols.find(function); symbol != harness_.symbols.end())
                        point_to(symbol->second);
                },
                [&](pbt::inputs::Stream) { point_to(GRADUS_TEST_STREAM); });
            append_bytes(stores, store);
        }
    }
    std::string request;
    append_bytes(request,
                 gradus_test_request{harness_.callers.at(&function_), static_cast<uint32_t>(blocks.size()),
                                     static_cast<uint32_t>(stores.size() / sizeof(gradus_test_store)),
                                     milliseconds_, steps_for_each_millisecond * milliseconds_, input.seed});
    for (const gradus_test_block& block : blocks)
        append_bytes(request, block);
    request += stores;
    if (request.size() > GRADUS_TEST_MOST_BYTES)
        return {Ending::Kind::TooLong};

    gradus_test_answer answer;
    exchange(request, &answer, sizeof answer);
    // The program could have overwritten the answer, so its texts need not end.
    const auto text_of = [](const auto& text) { return std::string(text, strnlen(text, sizeof text)); };
    Ending ending =
        answer.has_returned != 0                                    ? Ending()
        : answer.is_out_of_steps != 0 || answer.is_out_of_time != 0 ? Ending{Ending::Kind::TooLong}
        : answer.missing[0] != 0 ? Ending{.kind = Ending::Kind::Undefined, .text = text_of(answer.missing)}
                                 : ending_of({answer.status, answer.signal}, text_of(answer.errors));
    if (answer.steps == 0 && ending.check == "requires")
        ending.kind = Ending::Kind::Invalid;
    ending.is_out_of_steps = answer.is_out_of_steps != 0;
    ending.steps = answer.steps;
    ending.allocations = answer.allocations;
    ending.is_novel = answer.is_novel != 0;
    return ending;
}

Coverage Runner::coverage() {
    const auto first = harness_.places.find(&function_);
    if (first == harness_.places.end())
        return {};
    std::vector<uint8_t> reached(function_.body->blocks.size());
    std::string request;
    append_bytes(request, gradus_test_request{GRADUS_TEST_COVERAGE, static_cast<uint32_t>(first->second),
                                              static_cast<uint32_t>(reached.size())});
    exchange(request, reached.data(), reached.size());
    return lines_of(function_, reached);
}

} // namespace gradus::driver::test
