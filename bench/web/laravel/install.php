<?php
// Run by the first request.

mkdir(__DIR__ . '/bootstrap/cache', recursive: true);
mkdir(__DIR__ . '/storage');
$database = new PDO('sqlite:' . __DIR__ . '/blog.sqlite');
$database->exec(<<<'SQL'
    CREATE TABLE authors (id INTEGER PRIMARY KEY, name);
    CREATE TABLE posts (id INTEGER PRIMARY KEY, author_id, title, body, tags, created_at);
    INSERT INTO authors (name) VALUES ('First author'), ('Second author'), ('Third author');
    WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < 50)
    INSERT INTO posts SELECT n, n % 3 + 1, 'Notes & queries, part ' || n, replace(hex(zeroblob(40)), '00', 'word '),
        '["news","part ' || n || '"]', datetime('2024-01-01', n || ' days') FROM numbers;
    SQL);
