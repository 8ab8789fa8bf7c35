#include "server/supervisor/status_page.h"

#include <fmt/core.h>

namespace tusk::server {

void write_status_page(ResponseWriter& writer, std::string_view query, const Pool::Figures& figures,
                       time_t start_time) {
    const bool is_json = query.find("json") != std::string_view::npos;
    std::string text;
    const auto add = [&](std::string_view name, const auto& value) {
        const std::string_view quote = std::is_integral_v<std::remove_cvref_t<decltype(value)>> ? "" : "\"";
        text += is_json ? fmt::format(R"({0}"{1}":{3}{2}{3})", text.empty() ? '{' : ',', name, value, quote)
                        : fmt::format("{:<22}{}\n", fmt::format("{}:", name), value);
    };
    add("pool", "www");
    add("process manager", "static");
    add("start time", start_time);
    add("start since", time(nullptr) - start_time);
    add("accepted conn", figures.jobs);
    add("listen queue", figures.waiting);
    add("idle processes", figures.workers - figures.busy_workers);
    add("active processes", figures.busy_workers);
    add("total processes", figures.workers);
    const std::string headers[] = {is_json ? "Content-Type: application/json" : "Content-Type: text/plain",
                                   "Cache-Control: no-store"};
    writer.page(200, headers, is_json ? text + "}" : text);
}

}  // namespace tusk::server
