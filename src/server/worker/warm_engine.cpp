#include "server/worker/warm_engine.h"

#include <stdexcept>

#include "ext/standard/streams/file_stream.h"
#include "ext/standard/streams/source_files.h"

namespace tusk::server {

WarmEngine::WarmEngine(Protocol protocol, const Configure& configure)
    : builtins_(protocol), request_(builtins_.tables(), ext::source_files()) {
    bool may_run = false;
    request_.run([&] { may_run = configure(); });
    request_.finish();
    if (!may_run) throw std::runtime_error("The ini settings forbid running scripts");
    post_max_size = ini().get_int("post_max_size");
    upload_folder = ini().get_string("upload_tmp_dir");
    if (access(upload_folder.c_str(), W_OK) != 0) upload_folder = ext::temporary_directory();
    request_.renew();
}

}  // namespace tusk::server
