#include "server/worker/warm_engine.h"

#include <stdexcept>

#include "ext/standard/streams/file_stream.h"
#include "ext/standard/streams/source_files.h"
#include "ext/standard/system/output_buffers.h"

namespace tusk::server {

WarmEngine::WarmEngine(Protocol protocol, const Configure& configure) : configure_(configure), builtins_(protocol) {
    start();
    post_max_size = ini().get_int("post_max_size");
    upload_folder = ini().get_string("upload_tmp_dir");
    if (access(upload_folder.c_str(), W_OK) != 0) upload_folder = ext::temporary_directory();
}

WarmEngine::~WarmEngine() { enter(); }

void WarmEngine::start() {
    request_ = std::make_unique<vm::Request>(builtins_.tables(), ext::source_files());
    engine_ = running_engine;
    bool may_run = false;
    request_->run([&] { may_run = configure_(); });
    engine().services.set_time_limit(0);
    ext::end_output_buffers();
    if (!may_run) throw std::runtime_error("The ini settings forbid running scripts");
}

void WarmEngine::renew() {
    request_.reset();
    start();
}

}  // namespace tusk::server
