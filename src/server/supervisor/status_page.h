#pragma once

#include "server/protocol/response_writer.h"
#include "server/supervisor/pool.h"

namespace tusk::server {

/// With the names of php-fpm's, so that its monitors work: as text, or as JSON if the query has "json".
void write_status_page(ResponseWriter& writer, std::string_view query, const Pool::Figures& figures, time_t start_time);

}  // namespace tusk::server
