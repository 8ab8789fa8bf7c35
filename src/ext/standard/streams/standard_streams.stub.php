<?php

const STDIN = UNKNOWN;
const STDOUT = UNKNOWN;
const STDERR = UNKNOWN;
