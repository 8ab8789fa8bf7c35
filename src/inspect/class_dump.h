#pragma once

#include <span>

#include "inspect/text.h"
#include "runtime/class.h"

namespace tusk::inspect {

/// Links the classes in the running engine, which runs none of their code, and gives the slots of each.
std::string dump_classes(std::span<ClassDecl* const> declarations, Format format);

}  // namespace tusk::inspect
