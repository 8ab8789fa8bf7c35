// Parsed JSON that keeps what a general tree loses: the order of members and the spelling of floats.
#pragma once

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

namespace tusk::serial {

struct JsonNode {
    enum class Type : uint8_t { Null, Bool, Int, Float, String, Array, Object };

    Type type = Type::Null;
    int64_t integer = 0;    ///< Of a Bool or Int.
    std::string text = {};  ///< Of a String, or the spelling of a Float.
    std::string name = {};  ///< Its name in the object that holds it.
    std::vector<const JsonNode*> children = {};

    const JsonNode* member(std::string_view wanted) const {
        for (const JsonNode* child : children) {
            if (type == Type::Object && child->name == wanted) return child;
        }
        return nullptr;
    }
};

/// Gives all the nodes, the root first. Throws Error for bad JSON, a repeated name or an integer beyond 64 bits.
std::deque<JsonNode> parse_json(std::string_view json, size_t max_depth);

}  // namespace tusk::serial
