<?php

function addslashes(string $string): string {}
function stripslashes(string $string): string {}
function addcslashes(string $string, string $characters): string {}
function quotemeta(string $string): string {}
function stripcslashes(string $string): string {}
