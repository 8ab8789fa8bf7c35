#include "tusk/serial/writer.h"

#include "base/numbers.h"

namespace tusk::serial {

std::string float_text(double value) { return std::string(format_double(value, kShortestPrecision).view()); }

}  // namespace tusk::serial
