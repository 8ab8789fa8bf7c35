#include "tusk/serial/error.h"

#include <utility>

namespace tusk::serial {
namespace {

std::string join(const std::string& cause, size_t offset, std::string path) {
    constexpr size_t kLongestPath = 240;
    if (path.size() > kLongestPath) path.replace(kLongestPath / 2, path.size() - kLongestPath, "...");
    std::string place = offset == Error::kNoOffset ? "" : "offset " + std::to_string(offset);
    if (!path.empty()) place += (place.empty() ? "in " : ", in ") + path;
    return place.empty() ? cause : place + ": " + cause;
}

}  // namespace

std::string_view describe(Fault fault) {
    switch (fault) {
        case Fault::None: break;
        case Fault::BadToken: return "no valid value starts here";
        case Fault::EarlyClose: return "a closing brace comes early: fewer entries than the count declares";
        case Fault::MissingClose: return "expected a closing brace: more entries than the count declares";
        case Fault::BadKey: return "a key must be an integer or a string";
        case Fault::LengthTooLarge:
            return "the length runs past the end of the data: it is wrong, or the data is truncated";
        case Fault::WrongLength: return "wrong length: the text does not end where its length says";
        case Fault::EmptyName: return "the class name is empty";
        case Fault::BadCount: return "the count is negative, or more than the rest of the data can hold";
        case Fault::BadHeader: return "expected ':{' after the number";
        case Fault::MissingObjectHeader: return "the data is truncated after a class name";
        case Fault::PayloadTooLarge: return "the payload's length is negative or runs past the end of the data";
        case Fault::BadClassName: return "the class name has a character that PHP does not allow";
        case Fault::BadEnumName: return "an enum's name must be Class:Case";
        case Fault::UnknownReference: return "the back-reference names no earlier value";
        case Fault::NotAnObject: return "r: names a value that is not an object";
        case Fault::TooDeep: return "arrays and objects are nested past the depth limit";
        case Fault::MissingSessionBar: return "expected a session variable's name and '|'";
        case Fault::TrailingData: return "extra bytes follow the value";
    }
    return "no fault";
}

Error::Error(std::string cause, size_t offset, std::string path)
    : std::runtime_error(join(cause, offset, path)),
      cause_(std::move(cause)),
      offset_(offset),
      path_(std::move(path)) {}

}  // namespace tusk::serial
