<?php

return ['default' => 'main', 'connections' => ['main' => ['driver' => 'sqlite', 'database' => base_path('blog.sqlite')]]];
