// tusk::serial reads and writes PHP's serialize format without PHP. It never runs code.
//
// From the bottom up: Reader and Writer handle single tokens; Stream checks their structure and numbers the values;
// Document holds a whole graph; tools.h has the operations of the tusk-serial command.
#pragma once

#include "tusk/serial/document.h"
#include "tusk/serial/error.h"
#include "tusk/serial/names.h"
#include "tusk/serial/reader.h"
#include "tusk/serial/stream.h"
#include "tusk/serial/tools.h"
#include "tusk/serial/writer.h"
