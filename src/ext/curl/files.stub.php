<?php

#[NotSerializable]
class CURLFile
{
    public string $name = "";
    public string $mime = "";
    public string $postname = "";
    public function __construct(string $filename, ?string $mime_type = null, ?string $posted_filename = null) {}
    #[Tentative] public function getFilename(): string {}
    #[Tentative] public function getMimeType(): string {}
    #[Tentative] public function getPostFilename(): string {}
    #[Tentative] public function setMimeType(string $mime_type): void {}
    #[Tentative] public function setPostFilename(string $posted_filename): void {}
}

class CURLStringFile
{
    public string $data;
    public string $postname;
    public string $mime;
    public function __construct(string $data, string $postname, string $mime = "application/octet-stream") {}
}

function curl_file_create(string $filename, ?string $mime_type = null, ?string $posted_filename = null): CURLFile {}
