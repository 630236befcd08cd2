// What a campaign and its workers send each other.
#pragma once

#include "pbt/workers.h"

namespace gradus::pbt {

/// From a worker: the program that it is about to read, or its result.
using Reply = std::variant<Mutant, Judgement>;

std::string encode(const Task& task);
std::string encode(const Reply& reply);
Task decode_task(const std::string& bytes);
Reply decode_reply(const std::string& bytes);

} // namespace gradus::pbt
